"""This package holds everything whydish knows and decides,
behind `engine.application.Application`."""
