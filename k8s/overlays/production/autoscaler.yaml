# Needs an adapter that serves assay_waiting_cells as an external metric. docs/deployment.md has the rule.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: runner
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: runner }
  minReplicas: 2
  # Each takes up to ten PostgreSQL connections.
  maxReplicas: 6
  metrics:
    - type: External
      external:
        metric: { name: assay_waiting_cells }
        target: { type: AverageValue, averageValue: 10k }
  behavior:
    scaleDown:
      stabilizationWindowSeconds: 600
      policies: [{ type: Pods, value: 1, periodSeconds: 120 }]
