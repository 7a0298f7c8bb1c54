"""Lists for people who eat together, made from each one's own ranking."""
