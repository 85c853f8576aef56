"""The page of `review`: a local server on which an editor decides each finding."""
