format: jb-book
root: book/welcome
parts:
  - caption: Models
    numbered: 1
    chapters:
      - file: book/models/alcove
  - caption: Appendices
    chapters:
      - file: book/appendices/references
