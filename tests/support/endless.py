"""A file that begins with `head`, and then repeats for ever."""

import io


class Endless(io.RawIOBase):
    def __init__(self, head, repeated):
        self.pending, self.repeated = head, repeated * (1 + 9000 // len(repeated))

    def readable(self):
        return True

    def readinto(self, buffer):
        self.pending = self.pending or self.repeated
        count = min(len(buffer), len(self.pending))
        buffer[:count], self.pending = self.pending[:count], self.pending[count:]
        return count
