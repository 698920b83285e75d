"""The rules: pure functions over immutable rows, which import only `core`."""
