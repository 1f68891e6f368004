"""The commands that `llm battledrones` adds to those of `arena`, or replaces."""
