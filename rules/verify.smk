# From all shards to the ranked boards, the certificate and the report.


rule verify:
    input:
        files("early_files"),
        files("shards"),
    output:
        report("{out}boards.txt", category="Proof"),
        report("{out}certificate.json", category="Proof"),
    log:
        "{out}work/verify.log",
    localrule: True
    shell:
        "{STAGE} verify {wildcards.out:q}. 2> {log:q}"


rule report_page:
    input:
        "{out}certificate.json",
    output:
        report("{out}report.html", category="Proof"),
    log:
        "{out}work/report.log",
    localrule: True
    shell:
        "{STAGE} report {wildcards.out:q}. 2> {log:q}"
