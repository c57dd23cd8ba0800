/** The subnets that this host reaches directly or through a VPN: a bridge on one would cut it off. */
export declare function hostRoutes(): string[];
