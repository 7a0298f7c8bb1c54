"""One module for each question that follows "why?"."""
