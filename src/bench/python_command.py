"""Makes the call of the Python module that matches a command, and prints its time. It is the process's first call."""
import argparse
import time

import regretcheck as rc

parser = argparse.ArgumentParser()
parser.add_argument("words", nargs="+")
parser.add_argument("--digits", type=int)
for option in ("--constant", "--price", "--buyer-price"):
    parser.add_argument(option)


def call(words: list[str], digits: int, constant: str, price: str | None, buyer_price: str | None) -> object:
    if words[0] == "eval":
        return rc.eval(words[1], digits=digits)
    if words[0] == "best":
        return rc.best(words[1], constant, digits=digits)
    instance = rc.Instance(words[2])
    if price is None:
        return instance.info(digits=digits) if words[1] == "info" else instance.curve(digits=digits)
    if words[1] == "kl":
        return instance.kl(rc.Instance(words[3]), price, buyer_price, digits=digits)
    if words[1] == "feedback":
        return instance.feedback(price, buyer_price, digits=digits)
    return instance.gft(price, buyer_price, digits=digits)


arguments = vars(parser.parse_args())
start = time.process_time()
call(**arguments)
print(time.process_time() - start)
