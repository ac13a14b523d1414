# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: standard
size: 3x3
threshold: 849
wordlist: de
words_sha256: f4a9756ed75d07acc169d00270dc230cb8d6622c34a724546812e029d06de0ed
