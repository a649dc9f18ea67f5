export const text = "<!-- <script> </script> $&";
