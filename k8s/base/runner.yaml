apiVersion: apps/v1
kind: Deployment
metadata:
  name: runner
  labels: { app.kubernetes.io/name: assay }
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: runner }
  template:
    metadata:
      labels: { app.kubernetes.io/name: assay, app.kubernetes.io/component: runner }
    spec:
      containers:
        - name: assay
          command: [node, dist/apps/runner/src/main.js]
          resources:
            requests: { cpu: 500m, memory: 384Mi }
            # Room for the threads that read PDFs and run OCR.
            limits: { memory: 1536Mi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: runner
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/component: runner }
