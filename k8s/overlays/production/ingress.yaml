# The controller must pass WebSockets, and bodies of up to 1 GiB. These annotations say so to ingress-nginx.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: gateway
  annotations:
    nginx.ingress.kubernetes.io/proxy-body-size: 1025m
    nginx.ingress.kubernetes.io/proxy-request-buffering: 'off'
    nginx.ingress.kubernetes.io/proxy-read-timeout: '600'
spec:
  tls:
    - { hosts: [assay.example.com], secretName: assay-tls }
  rules:
    - host: assay.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: gateway, port: { name: http } }
