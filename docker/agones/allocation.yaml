# One request for a server: kubectl create -f allocation.yaml -o json
# It does not add to the counter, which Lair sets itself as the players arrive.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # A server in use, with a margin for parties that are still on their way.
    - matchLabels: { agones.dev/fleet: lair }
      gameServerState: Allocated
      counters:
        players: { minCount: 1, minAvailable: 32 }
    # Else a fresh one.
    - matchLabels: { agones.dev/fleet: lair }
      gameServerState: Ready
