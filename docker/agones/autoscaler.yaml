# Keeps 300 seats free, on 2 to 20 servers of 200.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: lair
spec:
  fleetName: lair
  policy:
    type: Counter
    counter: { key: players, bufferSize: 300, minCapacity: 400, maxCapacity: 4000 }
