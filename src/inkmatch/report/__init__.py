"""What is handed to people: match pictures, plots, spreadsheets, transactions and the PDF."""
