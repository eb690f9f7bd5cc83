"""What a translator does around translating: aligning documents, quoting, finding terms, and checking."""
