# What this folder proves. `boggle prove --out FOLDER` goes on with it.
alphabet: swedish
encoding: latin-1
format: 2
min_length: 3
scoring: standard
size: 3x3
threshold: 438
wordlist: swedish
words_sha256: a77d029555101f8c1017c91db18ffb3cd14ec61d141442076ad6b7fce2044d34
