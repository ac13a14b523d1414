# What this folder proves. `boggle prove --out FOLDER` goes on with it.
alphabet: french
format: 2
min_length: 3
scoring: standard
size: 3x3
threshold: 755
wordlist: french
words_sha256: 744f3dc8c96fd4793ad726513514ef5e41b8906e047ce9f1bd8e037f20cf1f21
