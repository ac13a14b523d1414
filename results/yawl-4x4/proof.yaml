# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
min_score: 4400
scoring: standard
size: 4x4
threshold: 4400
wordlist: yawl
words_sha256: f9ea85f4f84fd5bf4b2b0d498fd1e32def0524ca607901ebbb5cbe0586a9783d
