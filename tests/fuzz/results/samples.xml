
<?xml version="1.0" encoding="UTF-8"?>
<testResults version="1.2">
<httpSample t="302" it="0" lt="285" ct="0" ts="1700003184042" s="false" lb="add to payments" rc="200" rm="OK" tn="Thread Group 1-50" dt="text" by="3677" sby="641" ng="200" na="200">
  <assertionResult><name>Body</name><failure>true</failure><error>false</error><failureMessage>Test failed: text expected to contain /Thank you/</failureMessage></assertionResult>
  <java.net.URL>https://shop.example.com/api/v2/products/37</java.net.URL>
</httpSample>
<httpSample t="182" it="0" lt="137" ct="0" ts="1700003616977" s="false" lb="search inbox" rc="200" rm="OK" tn="Thread Group 1-18" dt="text" by="7986" sby="323" ng="200" na="200">
  <assertionResult><name>Body</name><failure>true</failure><error>false</error><failureMessage>Test failed: text expected to contain /Thank you/</failureMessage></assertionResult>
  <java.net.URL>https://shop.example.com/api/v2/products/31</java.net.URL>
</httpSample>
<httpSample t="89" it="0" lt="81" ct="0" ts="1700004211133" s="true" lb="remove from cart" rc="200" rm="OK" tn="Thread Group 1-25" dt="text" by="4131" sby="392" ng="200" na="200">
  <java.net.URL>https://shop.example.com/api/v2/products/4</java.net.URL>
</httpSample>
<httpSample t="401" it="0" lt="369" ct="0" ts="1700005061687" s="false" lb="add to wish list" rc="404" rm="Not Found" tn="Thread Group 1-98" dt="text" by="5610" sby="581" ng="200" na="200">
  <java.net.URL>https://shop.example.com/api/v2/products/17</java.net.URL>
</httpSample>
<httpSample t="205" it="0" lt="162" ct="0" ts="1700005558060" s="false" lb="search wish list" rc="503" rm="Service Unavailable" tn="Thread Group 1-100" dt="text" by="4818" sby="528" ng="200" na="200">
  <java.net.URL>https://shop.example.com/api/v2/products/16</java.net.URL>
</httpSample>
<httpSample t="40" it="0" lt="34" ct="0" ts="1700005918361" s="true" lb="remove from wish list" rc="200" rm="OK" tn="Thread Group 1-26" dt="text" by="7312" sby="187" ng="200" na="200">
  <java.net.URL>https://shop.example.com/api/v2/products/19</java.net.URL>
</httpSample>
</testResults>
