"""Snakemake finds executors by their package's name. The build installs this file as ours."""

from boggle.proof.schedule.executor import Executor, ExecutorSettings, common_settings

__all__ = ["Executor", "ExecutorSettings", "common_settings"]
