"""What is known of English apart from the rules: word classes, articles, inflection and syllables."""
