# From the trie to a good board, and to the classes of each shard.


rule seed:
    input:
        files("trie"),
    output:
        "{out}work/seed-{key}/climb.json",
        "{out}work/seed-{key}/met.parquet",
    log:
        "{out}work/seed-{key}/seed.log",
    localrule: True
    threads: 8
    shell:
        "{STAGE} seed {wildcards.out:q}. --cores {threads} 2> {log:q}"


rule partition:
    input:
        files("trie"),
        files("threshold_files"),
    output:
        "{out}work/shards-{key}/plan.parquet",
    log:
        "{out}work/shards-{key}/partition.log",
    localrule: True
    shell:
        "{STAGE} partition {wildcards.out:q}. 2> {log:q}"
