apiVersion: v2
name: status
description: A status page
version: 0.1.0
appVersion: "1.0.0"
