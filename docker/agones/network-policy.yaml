# Anyone may reach the game's ports. The admin port is for pods of this namespace, and for whole
# namespaces, that have the label lair/admin=true: your backend and your Prometheus.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: lair
spec:
  podSelector:
    matchLabels: { app: lair }
  policyTypes: [Ingress]
  ingress:
    - ports: [{ protocol: TCP, port: 7777 }, { protocol: TCP, port: 7780 }]
    - ports: [{ protocol: TCP, port: 7781 }]
      from:
        - podSelector: { matchLabels: { lair/admin: "true" } }
        - namespaceSelector: { matchLabels: { lair/admin: "true" } }
