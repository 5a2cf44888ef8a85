"""Runs the benchmarks named on the command line, or all of them, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

files = sorted(Path(__file__).parent.glob("[a-z]*.py"))
known = [file.stem for file in files if 'if __name__ == "__main__"' in file.read_text()]
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(known)}")
failed = []
for name in sys.argv[1:] or known:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"bench.{name}"], check=False).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
