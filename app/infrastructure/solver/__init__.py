"""The processes that run the solver's searches."""
