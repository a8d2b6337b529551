"""The brief, as Markdown and DOCX, and the folder that lets a run be audited."""
