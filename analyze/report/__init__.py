"""The report, made from the answers and their figures."""
