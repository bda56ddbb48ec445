"""Runs a script, and reports what the process used on descriptor 3.

usage: usage.py SCRIPT [ARGUMENT...]
"""

import json
import os
import resource
import runpy
import sys
import time

del sys.argv[0]
sys.path[0] = os.path.dirname(sys.argv[0])
runpy.run_path(sys.argv[0], run_name="__main__")
per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / per_megabyte
os.write(3, json.dumps({"cpu": 1000 * time.process_time(), "megabytes": peak}).encode())
