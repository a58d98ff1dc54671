# What the gateway's and the runner's pods have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      annotations:
        prometheus.io/scrape: 'true'
        prometheus.io/port: '9464'
    spec:
      automountServiceAccountToken: false
      # A Service called `assay` would otherwise set ASSAY_PORT.
      enableServiceLinks: false
      # A service takes 25 s at most to stop, after the gateway's 5 s in preStop.
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        seccompProfile: { type: RuntimeDefault }
      # No probe cuts a long migration short here, and the old pods serve until it is done. Pods take turns by a lock.
      initContainers:
        - name: migrate
          image: assay
          command: [node, dist/apps/gateway/src/migrate.js]
          envFrom:
            - configMapRef: { name: assay }
            - secretRef: { name: assay }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
      containers:
        - name: assay
          image: assay
          envFrom:
            - configMapRef: { name: assay }
            - secretRef: { name: assay }
          ports:
            - { name: metrics, containerPort: 9464 }
          startupProbe:
            httpGet: { path: /health/live, port: metrics }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /health/live, port: metrics }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /health/ready, port: metrics }
            periodSeconds: 5
            timeoutSeconds: 5
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
      volumes:
        # Uploads pass through here, at up to 1 GiB each.
        - name: tmp
          emptyDir: { sizeLimit: 8Gi }
