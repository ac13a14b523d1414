# What this folder proves. `boggle prove --out FOLDER` goes on with it.
format: 2
min_length: 3
scoring: standard
size: 3x4
threshold: 1959
wordlist: yawl
words_sha256: f9ea85f4f84fd5bf4b2b0d498fd1e32def0524ca607901ebbb5cbe0586a9783d
