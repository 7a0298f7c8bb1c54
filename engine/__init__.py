"""Everything whydish knows and decides, behind `engine.application.Application`."""
