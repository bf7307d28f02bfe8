"""What knows nothing of the game: files, spreadsheets, spellings, translations, templates."""
