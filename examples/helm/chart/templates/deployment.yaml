apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
spec:
  replicas: {{ .Values.replicaCount }}
  selector:
    matchLabels: {{- include "status.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "status.labels" . | nindent 8 }}
    spec:
      containers:
        - name: web
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          ports:
            - { name: http, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /, port: http }
          volumeMounts:
            - { name: settings, mountPath: /srv/config }
      volumes:
        - name: settings
          configMap:
            name: {{ .Release.Name }}
