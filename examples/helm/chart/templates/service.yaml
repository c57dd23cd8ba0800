apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "status.labels" . | nindent 4 }}
  ports:
    - { name: http, port: 80, targetPort: http }
