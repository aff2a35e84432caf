# See docs/hosting/agones.md. It needs a Secret called `lair`, with the keys `secret` and `admin-token`.
# With the key `database`, a PostgreSQL URL, it keeps characters and results there.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: lair
spec:
  # No `replicas`: the autoscaler sets it, and each `kubectl apply` would set it back.
  scheduling: Packed
  # A rollout cannot delete a server in use, so it labels it. Such a server gets no more parties, and drains.
  allocationOverflow:
    labels: { lair/retired: "true" }
  template:
    metadata:
      # How long the seats that an allocation reserves wait for their players.
      annotations: { lair/arrival-seconds: "60" }
    spec:
      ports:
        - { name: game, protocol: TCP, portPolicy: Dynamic, containerPort: 7777 }
        - { name: http, protocol: TCP, portPolicy: Dynamic, containerPort: 7780 }
      health: { initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3 }
      counters:
        # The seats held or reserved. Choose the capacity by a load test of your own worlds.
        players: { count: 0, capacity: 200 }
      template:
        metadata:
          labels: { app: lair }
        spec:
          # Else a Service called `lair` sets LAIR_PORT=tcp://..., which Lair would read as --port.
          enableServiceLinks: false
          # Above LAIR_DRAIN_SECONDS, so that no KILL cuts the wait short.
          terminationGracePeriodSeconds: 70
          containers:
            - name: lair
              image: lair # Push the image to your own registry, and name it here.
              env:
                # On the pod's address only: it has no port on the node.
                - { name: LAIR_ADMIN_BIND, value: 0.0.0.0 }
                # A pod has its GameServer's name. A token whose `aud` is that name is good on no other server.
                - name: LAIR_AUDIENCE
                  valueFrom: { fieldRef: { fieldPath: metadata.name } }
                # The longest wait for the backend to collect the last results, which go with the pod.
                - { name: LAIR_DRAIN_SECONDS, value: "60" }
                # No journal: it would go with the pod, and with one TERM keeps the seats and gives no results.
                - { name: LAIR_DATA, value: "" }
                - { name: LAIR_LOG_FORMAT, value: json }
                - name: LAIR_SECRET
                  valueFrom: { secretKeyRef: { name: lair, key: secret } }
                - name: LAIR_OLD_SECRET
                  valueFrom: { secretKeyRef: { name: lair, key: old-secret, optional: true } }
                - name: LAIR_ADMIN_TOKEN
                  valueFrom: { secretKeyRef: { name: lair, key: admin-token } }
                - name: LAIR_DATABASE
                  valueFrom: { secretKeyRef: { name: lair, key: database, optional: true } }
              resources:
                requests: { cpu: "1", memory: 512Mi }
                limits: { cpu: "1", memory: 512Mi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
