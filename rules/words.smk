# From the word list to its playable words, their counts, and the trie.


rule normalize:
    output:
        "{out}work/words-{key}/words.txt",
        "{out}work/words-{key}/counts.json",
    log:
        "{out}work/words-{key}/normalize.log",
    localrule: True
    shell:
        "{STAGE} normalize {wildcards.out:q}. 2> {log:q}"


rule trie:
    input:
        files("words"),
    output:
        "{out}work/words-{key}/trie-{revision}.npy",
    log:
        "{out}work/words-{key}/trie-{revision}.log",
    wildcard_constraints:
        revision="[0-9]+",
    localrule: True
    shell:
        "{STAGE} trie {wildcards.out:q}. 2> {log:q}"
