"""What the stages share: records, the store, model clients and the readers of text."""
