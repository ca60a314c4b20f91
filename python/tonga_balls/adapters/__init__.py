"""The games behind other libraries' interfaces: `pettingzoo`, `gymnasium` and `open_spiel`.

Each is a module of its own, which needs its library only when it is imported.
"""
