# A request for a server, for a party of 4: kubectl create -f allocation.yaml -o json
# For another party, change the 4 in all three places.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    # A server in use, even one whose players have yet to arrive.
    - matchLabels: { agones.dev/fleet: lair }
      matchExpressions: [{ key: lair/retired, operator: DoesNotExist }]
      gameServerState: Allocated
      counters:
        players: { minAvailable: 4 }
    # Else a fresh one.
    - matchLabels: { agones.dev/fleet: lair }
      matchExpressions: [{ key: lair/retired, operator: DoesNotExist }]
      gameServerState: Ready
      counters:
        players: { minAvailable: 4 }
  # The fullest first, so that the others empty and shut down.
  priorities: [{ type: Counter, key: players, order: Ascending }]
  # Reserves the seats at once, so that a burst of parties cannot overfill one server.
  counters:
    players: { action: Increment, amount: 4 }
