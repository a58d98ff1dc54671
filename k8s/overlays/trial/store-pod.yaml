# What the three stores' pods have in common.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: any
spec:
  template:
    metadata:
      labels: { app.kubernetes.io/name: store }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: store
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
