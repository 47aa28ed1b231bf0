"""Files, folders, downloads and processes: nothing here knows what an annotation is."""
