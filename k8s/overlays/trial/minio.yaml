apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: minio
  labels: { app.kubernetes.io/name: store }
spec:
  serviceName: minio
  selector:
    matchLabels: { app.kubernetes.io/component: minio }
  template:
    metadata:
      labels: { app.kubernetes.io/component: minio }
    spec:
      securityContext: { runAsUser: 1000, runAsGroup: 1000, fsGroup: 1000 }
      containers:
        - name: store
          image: minio/minio:RELEASE.2025-01-20T14-49-07Z
          args: [server, /data]
          env:
            - { name: HOME, value: /tmp }
            - { name: MINIO_UPDATE, value: 'off' }
            - { name: MINIO_BROWSER, value: 'off' }
            - { name: MINIO_CALLHOME_ENABLE, value: 'off' }
            - { name: MINIO_ROOT_USER, value: assay }
            - name: MINIO_ROOT_PASSWORD
              valueFrom:
                secretKeyRef: { name: assay, key: MINIO_PASSWORD }
          readinessProbe:
            httpGet: { path: /minio/health/cluster, port: 9000 }
          resources:
            requests: { cpu: 100m, memory: 256Mi }
            limits: { memory: 1Gi }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 10Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: minio
spec:
  selector: { app.kubernetes.io/component: minio }
  ports: [{ port: 9000 }]
