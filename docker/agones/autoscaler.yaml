# Keeps 2 fresh servers beside those in use, and 20 at most in all.
# A Counter policy would add up scraps of seats that no party fits, and keep no fresh server for a rollout.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: lair
spec:
  fleetName: lair
  policy:
    type: Buffer
    buffer: { bufferSize: 2, minReplicas: 2, maxReplicas: 20 }
  sync:
    type: FixedInterval
    fixedInterval: { seconds: 5 }
