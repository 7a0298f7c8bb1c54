"""User studies: from one study file, through each participant's steps, to an analysed result."""
