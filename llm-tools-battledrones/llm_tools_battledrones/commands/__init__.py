"""The commands that `llm battledrones` adds to those of `arena`, and its driver of models."""
