class MemoryShelf:
    def __init__(self, texts=()):
        self.texts = dict(texts)

    def keys(self, prefix):
        return sorted(key for key in self.texts if key.startswith(prefix))

    def get(self, key):
        return self.texts.get(key)

    def put(self, key, text):
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text
