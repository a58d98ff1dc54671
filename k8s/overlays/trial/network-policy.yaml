apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: stores
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: store }
  ingress:
    - ports: [{ port: 5432 }, { port: 6379 }, { port: 9000 }]
      from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: assay }
