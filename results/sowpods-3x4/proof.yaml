# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: standard
size: 3x4
threshold: 2073
wordlist: sowpods
words_sha256: 7c9c1f880841fb90e2eaf128f939ee75c70e1cad03b56d0933f93935b77f0789
