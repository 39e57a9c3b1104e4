class MemoryStorage:
    """A browser's storage, with room for so many characters."""

    is_blocked = False

    def __init__(self, texts=(), room=10**9):
        self.texts, self.room = dict(texts), room
        self.used = sum(len(key) + len(text) for key, text in self.texts.items())

    def items(self, *starts):
        return {key: text for key, text in self.texts.items() if key.startswith(starts)}

    def get(self, key):
        return self.texts.get(key)

    def put(self, key, text):
        before = len(key) + len(self.texts[key]) if key in self.texts else 0
        after = 0 if text is None else len(key) + len(text)
        if after > before and self.used - before + after > self.room:
            return False
        self.used += after - before
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text
        return True
