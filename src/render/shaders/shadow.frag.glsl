// A shadow map holds only depth.
void main() {}
