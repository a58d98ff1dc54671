# It holds nothing that Assay cannot rebuild, so it has no volume.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: valkey
  labels: { app.kubernetes.io/name: store }
spec:
  serviceName: valkey
  selector:
    matchLabels: { app.kubernetes.io/component: valkey }
  template:
    metadata:
      labels: { app.kubernetes.io/component: valkey }
    spec:
      securityContext: { runAsUser: 999, runAsGroup: 999 }
      containers:
        - name: store
          image: valkey/valkey:9-alpine
          command: [valkey-server, --save, '', --requirepass, $(VALKEY_PASSWORD)]
          env:
            - name: VALKEY_PASSWORD
              valueFrom:
                secretKeyRef: { name: assay, key: VALKEY_PASSWORD }
          readinessProbe:
            tcpSocket: { port: 6379 }
          resources:
            requests: { cpu: 50m, memory: 64Mi }
            limits: { memory: 256Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: valkey
spec:
  selector: { app.kubernetes.io/component: valkey }
  ports: [{ port: 6379 }]
