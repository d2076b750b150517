"""Making transcripts: by running a study on models, or by reading logs made elsewhere."""
