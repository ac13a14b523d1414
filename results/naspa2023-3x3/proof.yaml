# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: standard
size: 3x3
threshold: 581
wordlist: naspa2023
words_sha256: 566b33993e4b4e61bff7a03039b75c4a11efdd643f43c124fb80d15158555740
