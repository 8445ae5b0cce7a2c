"""What the pages share: uploads, errors, safety, languages, visitors and limits."""
